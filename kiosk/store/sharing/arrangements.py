"""Finds where a station and its hub give a class different teachers, tables, groups or lessons."""

from kiosk.store.sharing.rows import Row, Rows, rows_in, table_of


def without_replaced(own: Rows, hubs: Rows) -> Rows:
    """Leave out each row that the hub lacks, if it stands in for one that only the hub has.

    A restored hub would otherwise end up with both the old ones and those that replaced them.
    """
    old = {key: row for key, row in hubs.items() if key not in own}
    regrouped = {row["pupil_id"] for row in rows_in(old, "group_members")}
    members = rows_in(own, "group_members")

    def replaces(table: str, row: Row) -> bool:
        match table:
            case "class_teachers" | "class_tables":
                return any(row["class_id"] == other["class_id"] for other in rows_in(old, table))
            case "slots":
                return any(lessons_clash(row, other) for other in rows_in(old, table))
            case "group_members":
                return row["pupil_id"] in regrouped
            case "groups":
                pupils = {each["pupil_id"] for each in members if each["group_id"] == row["id"]}
                return bool(pupils) and pupils <= regrouped
        return False

    return {key: row for key, row in own.items() if key in hubs or not replaces(table_of(key), row)}


def lessons_clash(lesson: Row, other: Row) -> bool:
    is_alike = all(lesson[column] == other[column] for column in ("class_id", "day"))
    return is_alike and lesson["starts"] < other["ends"] and other["starts"] < lesson["ends"]
