name: Immortal Grasshopper
uuid: 8503a229-eff1-4e9a-a187-3bf74a42aa31
source: QOJ problem 20298
source_url: https://qoj.ac/problem/20298
type: scoring
validation: custom interactive score
grading:
  show_test_data_groups: true
limits:
  memory: 256
  # A test may have 100 scenarios of 400 combos of 400 presses. The default is only 8 MiB.
  output: 80
