cases:
  - id: "cd5258"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after a day or time that has no slot"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "10 pm", meaning: "request", gives: {time: "22:00"}, family: "unbookable"}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
