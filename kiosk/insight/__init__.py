"""From the steps that children stated, to what to teach next."""
