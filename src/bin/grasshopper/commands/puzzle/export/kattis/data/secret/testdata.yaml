# The points of the subtasks add up, and one that fails does not stop the others.
range: 0 100
on_reject: continue
grader_flags: first_error accept_if_any_accepted
