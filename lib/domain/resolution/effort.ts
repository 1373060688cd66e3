/** Thrown when we can't predict what OLM would do. The message is a clause that says why. */
export class Undecided extends Error {}

/** The limit on the work for one namespace. Resolution is NP-complete, and its input is not trusted. */
const STEPS = 1_000_000;

/** Counts the work for one namespace. */
export class Effort {
  spent = 0;

  spend(steps = 1): void {
    this.spent += steps;
    if (this.spent <= STEPS) return;
    throw new Undecided(`its upgrades and dependencies take over ${STEPS} steps to work out. Simplify them`);
  }
}
