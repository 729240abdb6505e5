import { useMutation, useQuery } from '@tanstack/react-query';
import { type FormEvent, type ReactNode, useState } from 'react';
import { send } from '../../api/request.ts';
import { Field, Segments } from '../../components/fields.tsx';
import { Page, Panel } from '../../components/layout.tsx';
import { Failure } from '../../components/states.tsx';
import { useUrlState } from '../../state/url.ts';

const REFUSALS = new Map([
  ['link', 'That link has been used or has expired.'],
  ['group', 'Your account is in no group that may use gpuvitals. Ask an admin.'],
  ['provider', "Single sign-on failed. The server's log says why."],
]);

/** Stands in for any page, so that signing in leads to the address that was asked for. */
export function SignInPage(): ReactNode {
  const [refused] = useUrlState('refused');
  const [method, setMethod] = useState('password');
  const methods = useQuery({
    queryKey: ['methods'],
    queryFn: () => send<{ oidc: boolean }>('GET', 'auth/methods'),
  });
  const signIn = useMutation({
    mutationFn: (form: FormData) => send('POST', 'auth/sign-in', Object.fromEntries(form)),
    onSuccess: () => (refused ? location.assign(document.baseURI) : location.reload()),
  });

  function onSubmit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    signIn.mutate(new FormData(event.currentTarget));
  }

  return (
    <main className="sign-in">
      <Page title="gpuvitals">
        {REFUSALS.has(refused) && <Failure error={new Error(REFUSALS.get(refused))} />}
        <Panel
          title="Sign in"
          actions={
            <Segments
              label="Method"
              options={{ password: 'Account', token: 'Token' }}
              value={method}
              onChange={setMethod}
            />
          }
        >
          <form className="stack" onSubmit={onSubmit} key={method}>
            {method === 'token' ? (
              <Field label="API token" name="token" type="password" autoComplete="off" required />
            ) : (
              <>
                <Field label="Name" name="name" autoComplete="username" required />
                <Field
                  label="Password"
                  name="password"
                  type="password"
                  autoComplete="current-password"
                  required
                />
              </>
            )}
            <Failure error={signIn.error} />
            <div className="row">
              <button type="submit" className="primary" disabled={signIn.isPending}>
                Sign in
              </button>
              {methods.data?.oidc && (
                <a className="button" href="auth/oidc">
                  Use single sign-on
                </a>
              )}
            </div>
          </form>
        </Panel>
        <p className="muted small">
          No account yet? On the server, <code>gpuvitals user link</code> prints a link that signs you in.
        </p>
      </Page>
    </main>
  );
}
