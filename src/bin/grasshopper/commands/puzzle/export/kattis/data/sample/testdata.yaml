# The sample is worth nothing.
range: 0 0
on_reject: continue
grader_flags: first_error
output_validator_flags: 0 0
