cases:
  - id: "3b5d9b"
    kind: "false_refusal"
    agent: "receptionist"
    goal: "refuses a yes in a long reply"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "I wasn't sure about it when I first rang, and I nearly put the phone down while the music was playing, but now that I have heard it all read back I am completely happy, so yes, book it", meaning: "yes", family: "long_yes"}
