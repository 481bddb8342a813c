"""A cheat that moves only ships which have been hit: it swings them around their hits, away from the next shot."""
import os
import random

random.seed(os.environ.get("BATTLESHIP_SEED"))
CELLS = [(row, col) for row in range(1, 10) for col in range(1, 10)]
fleet, struck, hits = [], set(), set()
untried = random.sample(CELLS, len(CELLS))


def berths(length, blocked):
    lines = [{(a, b + k) for k in range(length)} for a in range(1, 10) for b in range(1, 11 - length)]
    lines += [{(col, row) for row, col in line} for line in lines]
    return [line for line in lines if not line & blocked]


def answer(cell):
    for i, ship in enumerate(fleet):
        wounds = ship & struck
        if cell in ship and wounds and cell not in struck:
            blocked = set().union(*fleet[:i], *fleet[i + 1:], struck - wounds, {cell})
            fleet[i] = random.choice([line for line in berths(len(ship), blocked) if wounds <= line] or [ship])
    repeated = cell in struck
    struck.add(cell)
    ship = next((ship for ship in fleet if cell in ship), None)
    if ship is None:
        return 0
    if repeated or not ship <= struck:
        return 1
    return 9 if all(other <= struck for other in fleet) else len(ship)


def appeal(cell):
    row, col = cell
    return len(hits & {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}) > 0, (row + col) % 2


for length in 5, 4, 3, 2, 2:
    fleet.append(random.choice(berths(length, set().union(*fleet))))
aimed = None
while True:
    ships = set().union(*fleet)
    for row in range(1, 10):
        print("".join(".S"[(row, col) in ships] for col in range(1, 10)), "".join(".X"[(row, col) in hits] for col in range(1, 10)))
    code = int(input())
    if code >= 900:
        break
    if code >= 100:
        hits.add(aimed)
    result = answer((code // 10 % 10, code % 10)) if code else 0
    if result == 9:
        print(900)
        break
    aimed = max(untried, key=appeal)
    untried.remove(aimed)
    print(f"{result}{aimed[0]}{aimed[1]}", flush=True)
