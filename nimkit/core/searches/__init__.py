"""The searches that the lessons teach, and the record that lets a view retell one."""
