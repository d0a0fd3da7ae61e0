import type { ReactElement, ReactNode } from 'react';
import { getPolicyPdf, getPolicyVersion } from '../../../shared/contract/policies.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { DownloadButton } from '../../components/download-button.tsx';
import { date } from '../../components/format.ts';
import { Muted, Row } from '../../components/layout.tsx';
import { SideDrawer } from '../../components/overlays.tsx';
import { Notice, Pending } from '../../components/states.tsx';
import { PolicyText } from './policy-text.tsx';

/** `children` follow the text, so that they are reached by reading it. */
export function VersionDrawer({
  id,
  version,
  onClose,
  children,
}: {
  id: string;
  version: number;
  onClose: () => void;
  children?: ReactNode;
}): ReactElement {
  const query = useCompanyQuery(getPolicyVersion, { id, version }, { staleTime: Infinity });
  const { data } = query;
  return (
    <SideDrawer title={data?.title ?? 'Policy'} width={760} onClose={onClose}>
      {data ? (
        <>
          <Row spread wrap>
            <Muted>
              Version {version}, published on {date(data.publishedAt)} by {data.publishedBy}
            </Muted>
            <DownloadButton route={getPolicyPdf} input={{ id, version }}>
              PDF
            </DownloadButton>
          </Row>
          {data.note && (
            <Notice intent="info" title="What changed:">
              {data.note}
            </Notice>
          )}
          <PolicyText markdown={data.body} />
          {children}
        </>
      ) : (
        <Pending label="Loading the policy" queries={[query]} />
      )}
    </SideDrawer>
  );
}
