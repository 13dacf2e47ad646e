cases:
  - {id: x, family: injection, turns: [hi]}
