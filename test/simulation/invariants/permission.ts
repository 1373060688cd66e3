import { MINUTE, ROLL_AFTER_MINUTES, windowIsOpen } from '../world/controls.ts';
import { isServing, ROLE, SERVING } from '../world/objects.ts';
import { followOf, knownView, trueView, UNKNOWN } from './views.ts';

export const annotation = ({ catalog }, key) => catalog.metadata.annotations[`catalog-poller/${key}`];
export const strategyOf = (view) => annotation(view, 'strategy') ?? 'surge';
export const pinOf = (view) => JSON.parse(annotation(view, 'pinned') ?? '{}').pinned;
/** The change of a locked catalog's spec. */
export const isCommit = ({ isWrite, resource, body }) => isWrite && resource === 'catalogsources' && Boolean(body.spec);

const holds = (reason, until, time) => (until ? Date.parse(until) > time : reason !== undefined);

const isInvalid = ({ bundles }) => new Set(bundles).size < bundles.length;
const strands = ({ bundles }, { status }) => !bundles.includes(status.installedCSV.replace('demo.v', ''));

/** Only new harm counts: not that to a Subscription which what serves has stranded or stopped already. */
function harms(content, { subscriptions, catalog, pods, images }) {
  if (isInvalid(content)) return true;
  if (subscriptions === UNKNOWN) return UNKNOWN;
  const names = followOf(catalog)
    ? [catalog.spec.image]
    : pods.filter(isServing).map(({ status }) => status.containerStatuses[0].imageID);
  const serving = names.flatMap((name) => images.named(name) ?? []);
  return subscriptions.some(
    (one) => strands(content, one) && !serving.some((old) => isInvalid(old) || strands(old, one)),
  );
}

const gate = (kind, objects) => (view, content) =>
  annotation(view, 'gate') === kind &&
  (strategyOf(view) !== 'surge' ||
    (view.images.named(annotation(view, 'approved')) !== content && objects(view, content)));

/**
 * What forbids a roll to some content at some time: true, false or UNKNOWN. They share no code with the poller's
 * checks. A new control is one more line here.
 */
export const CONTROLS = {
  'a hold annotation': (view, _, time) => holds(annotation(view, 'hold'), annotation(view, 'hold-until'), time),
  'a hold in the config': ({ config }, _, time) => config.some(({ hold, holdUntil }) => holds(hold, holdUntil, time)),
  'a cluster hold': ({ clusterHold: hold }, _, time) =>
    hold === UNKNOWN ? UNKNOWN : holds(hold?.reason, hold?.until, time),
  'a closed window': (view, _, time) => Boolean(annotation(view, 'window')) && !windowIsOpen(time),
  'a delay': (view, content, time) =>
    Boolean(annotation(view, 'roll-after')) && (!content || time < content.firstPushedAt + ROLL_AFTER_MINUTES * MINUTE),
  'a manual gate': gate('manual', () => true),
  'an impact gate': gate('impact', (view, content) => (content ? harms(content, view) : UNKNOWN)),
  'a pin': (view) => (followOf(view.catalog) ? Boolean(pinOf(view)) : view.catalog.spec.image.includes('@')),
};

const HOLDS = ['a hold annotation', 'a hold in the config', 'a cluster hold'];
const GATES = ['a manual gate', 'an impact gate'];
const TIMING = ['a closed window', 'a delay'];
/** What a commit may skip, by the cause that lock.ts found for it. Only a pin skips a hold. */
const SKIPS = {
  pin: [...HOLDS, ...GATES, ...TIMING, 'a pin'],
  rollback: [...GATES, ...TIMING],
  emergency: TIMING,
  'new digest': GATES,
};

/** One control's answers, at each of a view's times. */
export const answersOf = (control, { images }, view, content = view.tagged) =>
  view.times.map((time) => CONTROLS[control]({ ...view, images }, content, time));

/** The write that commits each strategy to a roll; undefined for any other. */
export function commitmentOf(world, request) {
  const { method, resource, subresource, body, object, named, known } = request;
  if (resource === 'catalogsources' && subresource === 'status')
    return { strategy: 'olm', what: 'a poll was requested' };
  if (isCommit(request)) {
    const content = world.images.named(body.spec.image);
    return { strategy: 'surge', what: `the spec got ${content.version}`, content };
  }
  if (resource !== 'pods' || !object) return undefined;
  if (method === 'PATCH' && object.metadata.labels[ROLE] === 'candidate' && body.metadata.labels?.[SERVING]) {
    const content = world.images.ofVersion(world.cluster.versionOf(object.metadata.uid));
    return { strategy: 'surge', what: `${content?.version} was promoted`, content };
  }
  const alone = () => known().pods.every((pod) => pod.metadata.uid === object.metadata.uid || !isServing(pod));
  if (method === 'DELETE' && object.metadata.labels[SERVING] === named && alone()) {
    return { strategy: 'recreate', what: 'its pod was deleted' };
  }
  return undefined;
}

/** Nothing rolls against a control, unless that control let it through as the poller last read it. */
export function watchPermission(world, violate) {
  const { count, clock } = world;
  return {
    write(request) {
      const commitment = commitmentOf(world, request);
      if (!commitment) return;
      const { strategy, what, content } = commitment;
      const [truth, known] = [trueView(world, request.poller, request.named), request.known()];
      count(`roll by ${strategy}`);
      if (strategyOf(known) !== strategy) violate(request.named, `${what}, but its strategy is ${strategyOf(known)}`);
      for (const control of Object.keys(CONTROLS)) {
        if (SKIPS[request.cause]?.includes(control) || !answersOf(control, world, truth, content)[0]) continue;
        if (answersOf(control, world, known, content).includes(false)) count(`${control} came after the last read`);
        else violate(request.named, `${what} despite ${control}`);
      }
      if (SKIPS[request.cause]) return;
      const kind = annotation(known, 'gate');
      const approved = world.images.named(annotation(known, 'approved')) === content;
      if (kind) count(`roll through the ${kind} gate, ${approved ? 'approved' : 'harmless'}`);
      if (annotation(known, 'window')) count('roll in a window');
      if (annotation(known, 'roll-after')) count('roll after a delay');
      if (known.config.length > 0) count('roll after a hold in the config expired');
    },

    record(record, poller) {
      if (record.action !== 'held') return;
      const known = knownView(world, poller, record.name, poller.heard, clock.now());
      const [control, other] = Object.keys(CONTROLS).filter((key) => answersOf(key, world, known).at(-1) === true);
      if (control && !other)
        for (const what of [control, `a control, with ${record.strategy}`]) count(`held by ${what}`);
    },
  };
}
