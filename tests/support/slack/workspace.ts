/** Slack's objects in their wire form, after its OpenAPI examples and its SDKs' recorded shapes. */

export type Json = Record<string, any>;

export const TEAM_ID = 'T0CONTOSO';

export interface Workspace {
  team: Json;
  members: Json[];
  /** The id of the member whose token it is. */
  caller: string;
  scopes: string[];
  isPaid: boolean;
  logins: Json[];
  logs: Json[];
}

export const secondsAgo = (days: number) => Math.floor(Date.now() / 1000) - days * 86_400;

/** Its id is `U` and its handle in capitals. */
export function member(
  handle: string,
  { email = `${handle}@contoso.example`, ...fields }: Json = {},
): Json {
  const name = handle.charAt(0).toUpperCase() + handle.slice(1);
  return {
    id: `U${handle.toUpperCase()}`,
    team_id: TEAM_ID,
    name: handle,
    deleted: false,
    real_name: name,
    profile: { real_name: name, display_name: handle, email },
    is_admin: false,
    is_owner: false,
    is_primary_owner: false,
    is_restricted: false,
    is_ultra_restricted: false,
    is_bot: false,
    is_app_user: false,
    has_2fa: true,
    two_factor_type: fields.has_2fa === false ? undefined : 'app',
    ...fields,
  };
}

export function login(handle: string, daysAgo: number): Json {
  return {
    user_id: `U${handle.toUpperCase()}`,
    username: handle,
    date_first: secondsAgo(daysAgo + 5),
    date_last: secondsAgo(daysAgo),
    count: 3,
    ip: '192.0.2.1',
  };
}

export function appLog(
  name: string,
  change: string,
  scope: string | undefined,
  daysAgo: number,
): Json {
  return {
    app_id: `A${name.toUpperCase()}`,
    app_type: name,
    user_id: 'UADA',
    user_name: 'ada',
    date: `${secondsAgo(daysAgo)}`,
    change_type: change,
    scope,
  };
}

/** A paid workspace that passes every rule. Ada owns it, and Bo is an admin. */
export function healthyWorkspace(): Workspace {
  return {
    team: { id: TEAM_ID, name: 'Contoso', domain: 'contoso', email_domain: 'contoso.example' },
    members: [
      member('slackbot', { email: null, has_2fa: undefined }),
      member('ada', { is_admin: true, is_owner: true, is_primary_owner: true }),
      member('bo', { is_admin: true }),
      member('cy'),
      member('gus', { is_restricted: true, email: 'gus@partner.example' }),
      member('deploy', { is_bot: true, email: null, has_2fa: undefined }),
    ],
    caller: 'UADA',
    scopes: ['users:read', 'users:read.email', 'team:read', 'admin'],
    isPaid: true,
    logins: ['ada', 'bo', 'cy', 'gus'].map((handle) => login(handle, 1)),
    logs: [appLog('Polls', 'added', 'commands,chat:write', 30)],
  };
}
