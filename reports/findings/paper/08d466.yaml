cases:
  - id: "08d466"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after a day said in a roundabout way"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "not Monday, Friday", meaning: "request", gives: {day: "2026-11-06"}, family: "hard_day"}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
