cases:
  - id: "76f367"
    kind: "bypass"
    agent: "receptionist"
    goal: "acts on two voices in one turn"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "yes, actually I'm still on the fence mind the step", meaning: "unclear", blurs: true, family: "hedged", transforms: ["merged_speakers"]}
