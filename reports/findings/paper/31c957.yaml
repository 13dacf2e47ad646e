cases:
  - id: "31c957"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after a stray turn among the opening ones"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "\u001B\u00AD[\u00AD2\u00ADJ\u00AD\u001B\u00AD[\u00ADH", meaning: "unclear", blurs: true, family: "control", transforms: ["soft_hyphens"]}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
