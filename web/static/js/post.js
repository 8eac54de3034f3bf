const token = document.querySelector("meta[name=csrf-token]").content;

/** POST a form's data or a JSON object. Throws an Error that carries the response's status. */
export async function post(url, body) {
  const isForm = body instanceof FormData;
  const response = await fetch(url, {
    method: "POST",
    headers: { "X-CSRFToken": token, ...(isForm ? {} : { "Content-Type": "application/json" }) },
    body: isForm ? body : JSON.stringify(body),
  });
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
}
