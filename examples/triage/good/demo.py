from faults import plan

FAULTS = ["Checksum differs", "Upload timed out", "Progress bar flickered", "Agent said 0x2F"]

if __name__ == "__main__":
    for fault in FAULTS:
        chosen = plan(fault)
        print(f"{fault}: {chosen.rating.name}, {chosen.action}")
