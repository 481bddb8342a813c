package policy

// A network reads features of the whole position and then features of one
// cell, each scaled to about 1. Changing them, or their order, means training again.

// The inputs that describe the position.
const (
	// The expected ships of each class that have not been hit.
	hiddenBattleships = iota
	hiddenDestroyers
	hiddenCruisers
	firstHiddenBoat
	secondHiddenBoat

	// The expected ships that are hit but afloat.
	woundedBattleships
	woundedDestroyers
	woundedCruisers
	woundedBoats

	// About how many shots it takes to find them.
	battleshipSearchShots
	destroyerSearchShots
	cruiserSearchShots
	firstBoatSearchShots
	secondBoatSearchShots
	longestSearchShots
	hiddenShips
	anyShipHidden
	noShipHidden
	woundedShips

	// What is known of the wounded ships, summed over their untried cells.
	bestChance
	bestWoundChance
	woundVariance
	woundVarianceOffSearch
	woundVarianceOffColour
	woundedCellsLeft
	woundsLocated
	woundsMaybeBoats
	woundsSinking
	woundLayouts
	openHits
	untriedCells

	// The search for the boats, and for the focus: the shortest class that is likely to be hidden.
	colourImbalance
	boatCoverCells
	boatLiveCells
	shotsPerBoat
	focusLiveCells
	focusBestChance
	colourImbalanceIfBoatHidden

	// PositionInputs is the number of inputs that are the same for all cells.
	PositionInputs
)

// The inputs that describe one cell.
const (
	// The chance of any ship on the cell, and of a hidden ship of each class.
	hitChance = iota
	hitChanceBelowBest
	hitChanceShareOfBest
	battleshipChance
	destroyerChance
	cruiserChance
	boatChance
	focusChanceShareOfBest
	focusBerths

	// The chance of a wounded ship on the cell, and that chance weighted as in wounds.
	woundChance
	woundedBoatChance
	woundedCruiserChance
	sinkingChance
	woundHits
	woundCellsLeft
	woundOtherCellsChance
	woundCellsSkipped
	woundMaybeBoat
	woundLocated
	woundChanceVariance
	hitsBeside
	hitsDiagonal

	// Whether finds cost more on this cell's colour or on the other, at several distances.
	costContrast0
	costContrast1
	costContrast2
	costContrast3
	costContrast6

	// How much longer than average a search takes on the cell's diagonals.
	battleshipLatticeExcess
	destroyerLatticeExcess
	cruiserLatticeExcess
	boatLatticeExcess
	focusLatticeCellsExcess

	// Whether the shortest search would leave the cell out, and what lies around it.
	offSearch
	offSearchBeside
	focusChanceBeside
	focusChanceDiagonal
	focusChanceTwoAway
	triedDiagonal
	hitChanceBeside
	woundChanceBeside
	woundChanceDiagonal
	woundChanceTwoAway

	cellInputs
)

// Inputs is the width of a network's first layer.
const Inputs = PositionInputs + cellInputs
