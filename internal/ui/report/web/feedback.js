// Only the replays need a script, so the links to them are hidden until one runs.
for (const link of document.querySelectorAll(".scripted")) link.hidden = false;
startRouter();
