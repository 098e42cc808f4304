/** Ends the message of an `unconfirmed` problem. */
export const HOW_TO_CONFIRM = 'Nothing was changed; send "confirm": true to go ahead.';

/** What an `unconfirmed` problem says would be lost, for a client that asks the user in its own way. */
export const lossesIn = (problem: Error): string => problem.message.replace(HOW_TO_CONFIRM, "").trim();
