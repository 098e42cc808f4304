/** Gives a function that runs each piece of work after the one before has ended, however it ended. */
export function takingTurns(): <T>(work: () => Promise<T>) => Promise<T> {
  let line: Promise<unknown> = Promise.resolve();
  return (work) => {
    const turn = line.then(work);
    line = turn.catch(() => {});
    return turn;
  };
}
