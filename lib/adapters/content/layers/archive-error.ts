import { PollerError } from '../../../base/errors.ts';

/** A layer that matches its digest and still can't be unpacked. The fault is in the image, not in the download. */
export class ArchiveError extends PollerError {
  constructor(message: string) {
    super('bad-layer', message);
  }
}
