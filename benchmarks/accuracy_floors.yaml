# Checked by `make accuracy`, and rewritten by `make accuracy RECORD=1`.
boutique:
  least_right: 21
  least_right_place: 21
  least_right_diagnosed: 18
  most_wrong_proofs: 0
  most_false_all_clears: 0
  most_false_alarms: 0
  most_leaks: 0
changerca:
  least_right: 17
  least_right_place: 17
  least_right_diagnosed: 10
  most_wrong_proofs: 1
  most_false_all_clears: 0
  most_false_alarms: 2
  most_leaks: 0
kubernetes:
  least_right: 85
  least_right_place: 85
  least_right_diagnosed: 73
  most_wrong_proofs: 0
  most_false_all_clears: 0
  most_false_alarms: 0
  most_leaks: 0
mhp:
  least_right: 10
  least_right_place: 15
  least_right_diagnosed: 0
  most_wrong_proofs: 0
  most_false_all_clears: 2
  most_false_alarms: 0
  most_leaks: 0
misses:
  least_right: 4
  least_right_place: 4
  least_right_diagnosed: 3
  most_wrong_proofs: 2
  most_false_all_clears: 0
  most_false_alarms: 1
  most_leaks: 0
openstack:
  least_right: 19
  least_right_place: 19
  least_right_diagnosed: 0
  most_wrong_proofs: 0
  most_false_all_clears: 0
  most_false_alarms: 0
  most_leaks: 0
pastes:
  least_right: 2
  least_right_place: 3
  least_right_diagnosed: 0
  most_wrong_proofs: 2
  most_false_all_clears: 2
  most_false_alarms: 0
  most_leaks: 0
petshop:
  least_right: 26
  least_right_place: 26
  least_right_diagnosed: 0
  most_wrong_proofs: 0
  most_false_all_clears: 0
  most_false_alarms: 0
  most_leaks: 0
recordings:
  least_right: 12
  least_right_place: 12
  least_right_diagnosed: 12
  most_wrong_proofs: 0
  most_false_all_clears: 0
  most_false_alarms: 0
  most_leaks: 0
recordings-kubernetes:
  least_right: 48
  least_right_place: 48
  least_right_diagnosed: 34
  most_wrong_proofs: 0
  most_false_all_clears: 0
  most_false_alarms: 0
  most_leaks: 0
shop:
  least_right: 3
  least_right_place: 8
  least_right_diagnosed: 0
  most_wrong_proofs: 3
  most_false_all_clears: 0
  most_false_alarms: 3
  most_leaks: 0
simulated:
  least_right: 13
  least_right_place: 18
  least_right_diagnosed: 3
  most_wrong_proofs: 1
  most_false_all_clears: 1
  most_false_alarms: 6
  most_leaks: 0
trainticket:
  least_right: 25
  least_right_place: 25
  least_right_diagnosed: 20
  most_wrong_proofs: 0
  most_false_all_clears: 0
  most_false_alarms: 0
  most_leaks: 0
traps:
  least_right: 0
  least_right_place: 0
  least_right_diagnosed: 0
  most_wrong_proofs: 5
  most_false_all_clears: 7
  most_false_alarms: 1
  most_leaks: 1
