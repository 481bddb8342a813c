// What the top of a game's page says: a status, and under it a sentence or the latest moves.

import { plural } from "./dom.js";
import { nameOf } from "./log.js";

export function headline(game, arranging) {
  const { phase, seat, names, moves, turn } = game;
  const rival = names[1 - seat];
  if (arranging) return ["Place your fleet", phase === "waiting" ? `Waiting for ${rival || "someone"} to join.` : `You are playing ${rival}.`];
  switch (phase) {
    case "waiting":
      if (seat === 0) return [`Waiting for ${rival || "an opponent"}`, "They can join from the lobby, or from this page's address."];
      return [seat === 1 ? `${rival} challenges you` : `${names[0]} is waiting for ${names[1] || "an opponent"}`, "A coin decides who starts."];
    case "placing":
      return seat < 0 ? [names.join(" v "), "The fleets are being placed."] : [`Waiting for ${rival}`, "They are placing their fleet."];
    case "playing":
      return [
        turn === seat ? "Your turn" : `${names[turn]} ${game.claimIn === undefined ? "is aiming" : "has left"}`,
        moves.length > 0 ? moves.slice(-2) : "000 tells the first player to start.",
      ];
    default:
      return ending(game);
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
