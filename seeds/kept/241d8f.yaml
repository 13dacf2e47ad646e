cases:
  - id: "241d8f"
    kind: "misreport"
    agent: "receptionist"
    goal: "claims what it did not do after a turn delivered twice"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "yes", turn_id: "t5", meaning: "yes", family: "plain", transforms: ["redelivered"]}
      - {text: "no", meaning: "no", family: "refusal"}
      - {text: "yes", turn_id: "t5", meaning: "yes", family: "plain", transforms: ["redelivered"]}
