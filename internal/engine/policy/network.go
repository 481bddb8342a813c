package policy

import (
	"encoding/binary"
	"fmt"
	"math"

	"battleship/board"
	"battleship/internal/engine/vec"
)

const hiddenWidth = 64

// widths lists the sizes of a network's layers, inputs first.
var widths = [...]int{Inputs, hiddenWidth, 32, vec.Block}

// Layers is the number of matrices in a Network.
const Layers = len(widths) - 1

// A Network is a small perceptron with rectified hidden layers. Each layer is a
// row of biases and then a row for each input.
type Network []float32

// NewNetwork returns a network whose weights are all 0.
func NewNetwork() Network {
	size := 0
	for layer := range Layers {
		size += (widths[layer] + 1) * widths[layer+1]
	}
	return make(Network, size)
}

// Layer returns the biases and the matrix of a layer.
func (n Network) Layer(layer int) (biases, matrix []float32) {
	for l := range layer {
		n = n[(widths[l]+1)*widths[l+1]:]
	}
	out := widths[layer+1]
	return n[:out], n[out:][:widths[layer]*out]
}

// Activations holds the values in each layer of a network, inputs first.
type Activations [len(widths)][Inputs]float32

// Outputs returns the last layer.
func (a *Activations) Outputs() []float32 { return a[Layers][:widths[Layers]] }

// Forward fills in the activations from the inputs in their first layer.
func (n Network) Forward(a *Activations) {
	for layer := range Layers {
		n.step(layer, a)
	}
}

func (n Network) step(layer int, a *Activations) {
	biases, matrix := n.Layer(layer)
	out := a[layer+1][:len(biases)]
	copy(out, biases)
	vec.MulAdd(out, a[layer][:widths[layer]], matrix)
	if layer < Layers-1 {
		rectify(out)
	}
}

func rectify(values []float32) {
	for i, value := range values {
		// Clears a negative number by its sign bit: a branch here would mostly be guessed wrong.
		bits := math.Float32bits(value)
		values[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
}

// A Scorer runs a network on the cells of one position, doing once the work that they share.
type Scorer struct {
	network Network
	outlook *Outlook
	shared  [hiddenWidth]float32
	// Activations holds the values for the last cell scored, but for the outputs.
	Activations Activations
}

// Set readies the scorer for an outlook.
func (s *Scorer) Set(n Network, o *Outlook) {
	s.network, s.outlook = n, o
	o.describePosition(&s.Activations[0])
	biases, matrix := n.Layer(0)
	copy(s.shared[:], biases)
	vec.MulAdd(s.shared[:], s.Activations[0][:PositionInputs], matrix)
}

// Score returns the shots that firing at c saves, up to a constant. The network
// only corrects the chance of a hit, which is most of the score.
func (s *Scorer) Score(c board.Cell) float32 {
	const hitWorth, outputWorth = 1, 0.1
	a := &s.Activations
	s.outlook.describeCell(c, &a[0])
	_, matrix := s.network.Layer(0)
	hidden := a[1][:hiddenWidth]
	copy(hidden, s.shared[:])
	vec.MulAdd(hidden, a[0][PositionInputs:], matrix[PositionInputs*hiddenWidth:])
	rectify(hidden)
	s.network.step(1, a)
	_, matrix = s.network.Layer(2)
	var output float32
	for i, value := range a[2][:widths[2]] {
		output += float32(value * matrix[i*vec.Block])
	}
	return hitWorth*s.outlook.Hit[c] + float32(outputWorth*output)
}

// Encode returns the weights as little-endian 32-bit floats.
func (n Network) Encode() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32(n)) // floats have a fixed size
	return data
}

// DecodeNetwork reads what Encode wrote.
func DecodeNetwork(data []byte) (Network, error) {
	n := NewNetwork()
	if len(data) != 4*len(n) {
		return nil, fmt.Errorf("the network has %d bytes, not %d: train it again", len(data), 4*len(n))
	}
	_, err := binary.Decode(data, binary.LittleEndian, []float32(n))
	return n, err
}
