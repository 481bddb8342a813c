package coach

// markingSunkShips is the simplest way to tell the hits of sunk ships from the others.
const markingSunkShips = "An answer from 2 to 5 means that your last shot sank a ship of that length. Add up those lengths. " +
	"Whenever the sum equals the number of all your hits, mark those hits as sunk."

const countingTheWays = "Keep a list of the ships afloat, 5, 4, 3, 2 and 2, and cross one off at each answer from 2 to 5. " +
	"On every turn, start a 9 by 9 array of scores at 0. Try each ship that is still afloat in every position, across and down. " +
	"Skip a position that leaves the board, or covers a miss or a sunk ship. Give any other position 1 point, " +
	"multiplied by 20 for each hit that it covers, and add its points to the score of each of its cells. " +
	"Fire at the untried cell with the highest score. Keep the code that marks sunk ships; this replaces your other rules."

// wordsFor returns the title of a weakness, and the advice that fixes it.
func wordsFor(kind Kind) (title, advice string) {
	switch kind {
	case Repeat:
		return "You fire at cells that you have already tried.",
			"Keep a 9 by 9 array of the cells that you have fired at. If the cell that you pick is marked in it, pick again."
	case FollowUp:
		return "You leave a ship that you have hit.",
			"After a hit, fire at its four neighbours. On every turn, loop over the board and look for an untried cell " +
				"above, below, left or right of a hit that is not marked as sunk. Search elsewhere only if there is none. " + markingSunkShips
	case Line:
		return "You do not follow two hits in a row.",
			"Ships are straight. Before you try the other neighbours of a hit, look for an untried cell whose next two cells " +
				"in one direction are both hits on a ship that is not yet sunk, and fire there. That tries both ends of the line."
	case Wreck:
		return "You keep firing around a ship that is already sunk.",
			markingSunkShips + " Also mark a straight run of hits through your last shot that is as long as the ship just sunk, " +
				"if there is only one such run. " +
				"Do not follow up a hit that is marked as sunk, and drop its neighbours from any list of cells to try."
	case Parity:
		return "You search more cells than you need to.",
			"Every ship covers at least two cells, so it lies on both colours of a checkerboard. " +
				"When you have no hit to follow up, fire only at cells of one colour, for as long as any is left. " +
				"One colour is the cells where row + column is even, and the other where it is odd."
	case NoRoom:
		return "You fire where no ship that is still afloat can fit.",
			"Keep track of the shortest ship afloat. Before you fire at a cell, measure the gap that it lies in, across and down, " +
				"up to the nearest miss, sunk ship or edge. Skip the cell if both gaps are shorter than that ship."
	case Likeliest:
		return "You do not count the ways in which the ships can lie.", countingTheWays
	case Neglect:
		return "You leave a part of the board for last.",
			"A ship can lie anywhere, and for one that lies there you search all the rest first. Take out whatever makes your search " +
				"avoid those cells. If it goes through the board in a set order, choose at random among the cells that are otherwise as good. Check that your loops and " +
				"your random numbers reach rows and columns 1 to 9."
	case Touching:
		return "You search as if ships never touched.",
			"In this game ships may touch, and in most random fleets two do. Do not rule out or put off the cells around a sunk ship: " +
				"treat them as you do the others."
	case Unexplained:
		return "You count the ways in which the ships can lie, but a plain count takes fewer shots.",
			"Your games do not show why, so compare your count with this one, line by line, and check that its loops reach rows and columns 1 to 9. " + countingTheWays
	case Hiding:
		return "Your ships could be harder to find.", "" // each recipe has its own advice
	case FixedFleet:
		return "Your fleet is in the same place in every game.",
			"It is also easy to find. " + atRandom.advice() + " Seed your random numbers " +
				"differently in every run: the starter uses the environment variable BATTLESHIP_SEED."
	default:
		return "You have a habit that makes your ships easy to find.", atRandom.advice()
	}
}

// faultOfShot says what is wrong with the cell of an example.
func faultOfShot(kind Kind) string {
	switch kind {
	case Repeat:
		return "which you had already tried"
	case FollowUp:
		return "although a ship that you had hit was still afloat"
	case Line:
		return "off the line of your hits"
	case Wreck:
		return "beside a ship that was already sunk"
	case Parity:
		return "on the colour that you had searched less in this game"
	case NoRoom:
		return "where no ship afloat could fit"
	case Touching:
		return "away from the sunk ships"
	default:
		return "where few positions of the ships were left"
	}
}
