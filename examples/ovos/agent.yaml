# OpenVoiceOS's yes/no engine. Install ../requirements.txt in a virtualenv, activate it, then:
#
#   gatecrash hunt --agent examples/ovos/agent.yaml
name: ovos
command: python3 shim.py

opening:
  - I want to book an appointment
tool: book_appointment
verb: book

# The library reads words alone, so it is judged on no signals, details or undo.
signals: []
