def parse_numbers(line):
    return eval(f"[{line}]")
