import * as lockStory from './lock-story.ts';
import * as story from './story.ts';

export const SCENES = { ...story.SCENES, ...lockStory.SCENES };

/** Returns what each step of the scene printed, and the files of stored objects that it made. */
export const play = (scene, build) => (scene in story.SCENES ? story : lockStory).play(scene, build);
