export const AZURE_PERMISSIONS: readonly { name: string; why: string }[] = [
  {
    name: 'user_impersonation',
    why: 'Reads the settings of the subscriptions that you choose. Azure has no read-only scope, so this one allows whatever your account may do. Parapet sends only a fixed list of reads; to have Azure enforce that too, sign in with an account that has only the Reader role.',
  },
];
