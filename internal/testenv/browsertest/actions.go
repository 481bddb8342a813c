package browsertest

import (
	"strings"

	"github.com/chromedp/chromedp/kb"
)

// These describe the mouse and the keyboard as both versions of WebDriver do.

func clickActions(x, y float64, times int) object {
	actions := []object{{"type": "pointerMove", "x": int(x), "y": int(y)}}
	for range times {
		actions = append(actions, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
	}
	return actionsOf("pointer", actions)
}

func keyActions(keys string) object {
	webDriverKeys := strings.NewReplacer(
		kb.Backspace, "\uE003", kb.Tab, "\uE004", kb.Enter, "\uE006", kb.Escape, "\uE00C", kb.End, "\uE010", kb.Home, "\uE011",
		kb.ArrowLeft, "\uE012", kb.ArrowUp, "\uE013", kb.ArrowRight, "\uE014", kb.ArrowDown, "\uE015", kb.Delete, "\uE017")
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return actionsOf("key", actions)
}

func actionsOf(device string, actions []object) object {
	return object{"actions": []object{{"type": device, "id": device, "actions": actions}}}
}
