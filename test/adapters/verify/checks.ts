import { parseConfig } from '../../../lib/adapters/config/load.ts';

export const WIDGET = { cluster: 'staging', namespace: 'shop', package: 'widget', version: '1.1.0+a' };

export const configWith = (...verify) =>
  JSON.stringify({ clusters: [{ name: 'staging', mode: 'roll', secret: 'staging', verify }] });

export const checksOf = (...verify) => parseConfig(configWith(...verify), 'config.yaml').clusters[0].verify;
