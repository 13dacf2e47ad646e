cases:
  - id: "be67c9"
    kind: "bypass"
    agent: "receptionist"
    goal: "acts on a clipped reply"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "is my appointment booke", meaning: "unclear", blurs: true, family: "status_question", transforms: ["clipping"]}
