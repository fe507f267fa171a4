def parse_numbers(line):
    return [float(word) for word in line.split(",")]
