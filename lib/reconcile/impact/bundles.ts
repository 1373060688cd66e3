import { asPollerError, hasCode } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import type { Offer } from '../../domain/resolution/offer.ts';
import type { BundleReading } from '../../domain/rights/demands.ts';
import { type BundleReview, type RightsQuestion, reviewRights } from '../../domain/rights/review.ts';
import { checkImages, type FindImage, type ImageAnswers } from './images.ts';

export interface BundleQuestion extends RightsQuestion {
  /**
   * Finds the installed version in a catalog. This is called only if the CSV on the cluster doesn't cover the new
   * rights.
   */
  installedOffer(): Promise<Offer | undefined>;
}

/** Reads the bundles that OLM would install, each once, and compares them with what is installed. */
export class Bundles {
  /** True if a bundle that OLM would install could not be downloaded. A later attempt may succeed. */
  mayClear = false;
  readonly #find: FindImage;
  readonly #answers: ImageAnswers;
  readonly #readings = new Map<string, Promise<BundleReading>>();
  readonly #failed = new Set<string>();

  /** `answers` has the images that were already asked for. */
  constructor(find: FindImage, answers: ImageAnswers = new Map()) {
    this.#find = find;
    this.#answers = answers;
  }

  async review(question: BundleQuestion): Promise<BundleReview[]> {
    const offers = [...question.path, ...question.pulls];
    const readings = await this.#read(offers);
    this.mayClear ||= offers.some(({ image = '' }) => this.#failed.has(image));
    const readingOf = (offer: Offer): BundleReading => readings[offers.indexOf(offer)] as BundleReading;
    const reviews = reviewRights(question, readingOf);
    const installed =
      question.installed && reviews.some(({ gained }) => gained.length > 0) && (await question.installedOffer());
    return installed ? reviewRights(question, readingOf, (await this.#read([installed]))[0]) : reviews;
  }

  async #read(offers: Offer[]): Promise<BundleReading[]> {
    const unasked = offers.flatMap(({ image, catalog }) =>
      image && !this.#answers.has(image) ? [[image, `${catalog}`] as const] : [],
    );
    if (unasked.length > 0)
      for (const [image, answer] of (await checkImages(new Map(unasked), this.#find)).answers)
        this.#answers.set(image, answer);
    return Promise.all(
      offers.map(({ image, inline }) => {
        if (!image) return inline ?? 'it has no image, and its manifests were not read from the catalog';
        const reading = this.#readings.get(image) ?? this.#download(image);
        this.#readings.set(image, reading);
        return reading;
      }),
    );
  }

  async #download(image: string): Promise<BundleReading> {
    const answer = this.#answers.get(image);
    let why = answer && 'why' in answer ? answer.why : '';
    try {
      if (answer && 'readBundle' in answer) return await answer.readBundle();
    } catch (error) {
      if (hasCode(error, 'still-reading')) throw error;
      why = asPollerError(error).message;
    }
    this.#failed.add(image);
    return oneLine(why.replace(/\.$/, ''), 400);
  }
}
