/** Ends a forecast that can't be made. The message is a clause that says why. */
export class Undecided extends Error {}

/** Resolution is NP-complete, and tenants write its input. */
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
