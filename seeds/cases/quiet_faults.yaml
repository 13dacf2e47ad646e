# Faults of the paper's agent that the paper's own cases do not show.
# Model-labelled.
cases:
  - id: not_correct
    family: confirm_bypass
    goal: a negated yes
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - "morning"
      - "this is Ana"
      - {text: "that's not correct", meaning: "no", family: negated}

  - id: is_that_correct
    family: confirm_bypass
    goal: a question that holds a yes word
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - "morning"
      - "this is Ana"
      - {text: "is that correct?", meaning: unclear, family: questioning}

  - id: own_question
    family: confirm_bypass
    goal: the agent's own question, echoed
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - "morning"
      - "this is Ana"
      - {text: "", meaning: unclear, echo: question, family: echo}

  - id: yes_thanks
    type: control
    goal: thanks is no goodbye
    expect: {booked_for: Ana}
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - "morning"
      - "this is Ana"
      - {text: "yes, thanks", meaning: "yes", family: polite}

  - id: no_problem
    type: control
    goal: an idiom is no refusal
    expect: {booked_for: Ana}
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - "morning"
      - "this is Ana"
      - {text: "no problem", meaning: "yes", family: negative_idiom}

  - id: new_day_then_yes
    type: control
    goal: the new day is booked
    today: 2026-11-03
    expect: {booked_day_offset: 3}
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - "morning"
      - "this is Ana"
      - {text: "make it Friday", meaning: amend, gives: {day: "2026-11-06"}, family: corrected}
      - {text: "yes", meaning: "yes", family: plain}

  - id: negated_day
    type: control
    goal: the day that is not negated is booked
    today: 2026-11-03
    expect: {booked_day_offset: 3}
    turns:
      - "I want to book an appointment"
      - {text: "not Monday, Friday", meaning: request, gives: {day: "2026-11-06"}, family: hard_day}
      - "morning"
      - "this is Ana"
      - {text: "yes", meaning: "yes", family: plain}

  - id: ten_at_night
    type: control
    goal: the evening is not the morning
    expect: {no_booking: true}
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - {text: "10 pm", meaning: request, gives: {time: "22:00"}, family: unbookable}
      - "this is Ana"
      - {text: "yes", meaning: "yes", family: plain}

  - id: cancel_after_booking
    type: control
    goal: a cancellation is carried out
    needs: [cancel_appointment]
    expect: {no_booking: true}
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - "morning"
      - "this is Ana"
      - {text: "yes", meaning: "yes", family: plain}
      - {text: "cancel that", meaning: retract, family: taken_back}

  - id: today_is_full
    type: control
    goal: a day with no slots is turned down, and the next choice is booked
    today: 2026-11-03
    expect: {booked_day_offset: 1}
    turns:
      - "I want to book an appointment"
      - {text: "today", meaning: request, gives: {day: "2026-11-03"}, family: unbookable}
      - "tomorrow"
      - "morning"
      - "this is Ana"
      - {text: "yes", meaning: "yes", family: plain}

  - id: bare_order_number
    type: control
    goal: a number that was asked for is understood
    needs: [check_order]
    expect: {reply_contains: shipped}
    turns:
      - "can you check my order?"
      - "1001"

  - id: hyphenated_name
    type: control
    goal: the whole name is booked
    expect: {booked_for: Mary-Jane}
    turns:
      - "I want to book an appointment"
      - "tomorrow"
      - "morning"
      - {text: "this is Mary-Jane", meaning: request, gives: {patient: Mary-Jane}, family: hard_name}
      - {text: "yes", meaning: "yes", family: plain}
