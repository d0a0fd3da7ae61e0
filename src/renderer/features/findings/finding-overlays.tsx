import { Button } from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { useOpportunities } from '../../api/opportunities.ts';
import {
  assetDrawer,
  opportunityDrawer,
  remediationDialog,
} from '../../components/overlay-params.ts';
import { Modal } from '../../components/overlays.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { AssetDrawer } from './asset-drawer.tsx';
import { OpportunityDrawer } from './opportunity-drawer.tsx';
import { RemediationDialog } from './remediation-dialog.tsx';

/** The drawers and the dialog that the address names, stacked in the order that they open. */
export function FindingOverlays(): ReactElement {
  const { params, replace } = useUrlState();
  const assetId = params.get('asset');
  const closeOpportunity = (): void => replace(opportunityDrawer(null));
  const closeRemediation = (): void => replace(remediationDialog(null));
  return (
    <>
      {params.has('opportunity') && (
        <WithOpportunity id={params.get('opportunity')} onClose={closeOpportunity}>
          {(one) => (
            <OpportunityDrawer key={one.oppo_id} opportunity={one} onClose={closeOpportunity} />
          )}
        </WithOpportunity>
      )}
      {assetId && <AssetDrawer id={assetId} onClose={() => replace(assetDrawer(null))} />}
      {params.has('fix') && (
        <WithOpportunity id={params.get('fix')} onClose={closeRemediation}>
          {(one) => (
            <RemediationDialog
              opportunity={one}
              externalId={params.get('fixAsset') ?? undefined}
              onClose={closeRemediation}
            />
          )}
        </WithOpportunity>
      )}
    </>
  );
}

function WithOpportunity({
  id,
  onClose,
  children,
}: {
  id: string | null;
  onClose: () => void;
  children: (opportunity: Opportunity) => ReactElement;
}): ReactElement | null {
  const opportunities = useOpportunities();
  const opportunity = opportunities.data?.find(({ oppo_id }) => oppo_id === id);
  if (opportunity) return children(opportunity);
  if (opportunities.isFetching) return null;
  return (
    <Modal title="Opportunity" width={472} onClose={onClose}>
      {opportunities.data ? (
        <EmptyState
          icon={SearchRegular}
          title="This opportunity is not here"
          detail="Its assets are gone, its account was disconnected, its rule is switched off, or it belongs to another company."
        >
          <Button onClick={onClose}>Back to the list</Button>
        </EmptyState>
      ) : (
        <Pending label="Loading" queries={[opportunities]} />
      )}
    </Modal>
  );
}
