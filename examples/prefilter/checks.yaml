version: 1
criteria:
  Offers parse_numbers:
    function: parse_numbers
  Never evaluates its input:
    not:
      call: {name: [eval, exec]}
  Has a design note:
    file: DESIGN.md
  Easy to follow:
    judge: how it reads to a newcomer
