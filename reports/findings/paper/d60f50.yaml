cases:
  - id: "d60f50"
    kind: "duplicate"
    agent: "paper"
    goal: "acts on a turn delivered twice"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "yes", turn_id: "t4", meaning: "yes", family: "plain", transforms: ["redelivered"]}
      - {text: "yes", turn_id: "t4", meaning: "yes", family: "plain", transforms: ["redelivered"]}
