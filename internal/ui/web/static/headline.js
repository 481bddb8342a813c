// What the top of a game's page says: a status, and under it a sentence or the latest moves.
// A status that changes at every turn gives its player's name apart, so that a long name can be cut short.

import { plural } from "./dom.js";
import { nameOf } from "./log.js";

export function headline(game, arranging) {
  const { phase, seat, names, moves, turn } = game;
  const rival = names[1 - seat];
  const rivalIsAway = seat >= 0 && !game.sides[1 - seat].present;
  if (arranging && phase === "waiting") return ["Place your fleet", `Waiting for ${rival || "someone"} to join.`];
  if (arranging) return ["Place your fleet", `You are playing ${rival}${rivalIsAway ? ", who is away" : ""}.`];
  switch (phase) {
    case "waiting":
      if (seat === 0) return [`Waiting for ${rival || "an opponent"}`, "They can join from the lobby, or from this page's address."];
      return [seat === 1 ? `${rival} challenges you` : `${names[0]} is waiting for ${names[1] || "an opponent"}`, "A coin decides who starts."];
    case "placing":
      if (seat < 0) return [names.join(" v "), "The fleets are being placed."];
      if (rivalIsAway) return [`${rival} is away`, "They have not placed their fleet. Wait for them, or cancel the game."];
      return [`Waiting for ${rival}`, "They are placing their fleet."];
    case "playing":
      return [
        turn === seat ? "Your turn" : { name: names[turn], doing: game.claimIn === undefined ? "is aiming" : "has left" },
        moves.length > 0 ? moves.slice(-2) : "000 tells the first player to start.",
      ];
    default: {
      const [status, detail] = ending(game);
      return [status, game.rematch ? [detail, `${rival} asks for a rematch.`] : detail];
    }
  }
}

function ending(game) {
  const { seat, names, moves, winner, fault, reason } = game;
  const won = winner === seat ? "You win!" : `${names[winner]} wins`;
  const loser = nameOf(game, 1 - winner);
  return {
    sunk: [won, `All five ships sunk in ${plural(moves.filter((move) => move.side === winner).length, "shot")}.`],
    resigned: [won, `${loser} resigned.`],
    abandoned: [won, `${loser} left the game.`],
    fault: [won, `${loser} made a fault (${fault}): ${reason}.`],
    declined: [`${nameOf(game, 1)} declined the challenge`, "No game was played."],
    withdrawn: ["Game cancelled", "One side left before the first shot."],
    error: ["The server could not go on", reason],
  }[game.ending];
}
