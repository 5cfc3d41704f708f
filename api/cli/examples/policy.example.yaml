# Which proposed recoveries your automation may run. Faultchain itself runs none, and with no
# policy it denies them all. This example is not in force: copy it to policy.yaml, edit it, and
# check it with `faultchain doctor`.

# Never acted on.
protected: [postgres, "*-db"]

allow:
  - actions: [restart, scale]
    targets: ["order-*"]  # by default, all
    up_to_risk: low  # or medium, or high
    approval: true  # with false, no person is asked
