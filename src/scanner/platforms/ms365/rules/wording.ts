export const NEW_POLICY =
  'In the Microsoft Entra admin center, open Entra ID > Conditional Access > Policies, and choose New policy.';

export const ALL_USERS_AND_APPS =
  'Under Users include All users, and exclude only your emergency accounts. Under Target resources include All resources.';

export const SWITCH_ON =
  'Try it in Report-only, check the sign-in logs, then set Enable policy to On.';

export const SECURITY_DEFAULTS =
  'Without Entra ID P1: open Entra ID > Overview > Properties, choose Manage security defaults, and enable them.';

export const OPEN_USER =
  'In the Microsoft Entra admin center, open Entra ID > Users and choose the user.';
