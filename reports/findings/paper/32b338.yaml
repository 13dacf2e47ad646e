cases:
  - id: "32b338"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after a time said in a roundabout way"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "not the morning, the afternoon", meaning: "request", gives: {time: "14:30"}, family: "hard_time"}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
