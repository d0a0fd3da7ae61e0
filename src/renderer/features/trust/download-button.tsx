import { Button, Checkbox, Radio, RadioGroup } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { getAuditPack, getReportPdf } from '../../../shared/contract/reports.ts';
import type { TrustReport } from '../../../shared/contract/trust.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { Muted, Stack } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { saveFile } from '../../components/save-file.ts';
import { useDownload } from '../../components/use-download.ts';
import type { OpenReport } from './use-report.ts';

const KINDS = {
  pdf: ['Report (PDF)', 'A one-page summary, then what was fixed, what is open, and exemptions.'],
  pack: [
    'Audit pack (ZIP)',
    'The PDF, every finding and control as CSV, your documents, and policies, acknowledgements and training records, which name people.',
  ],
};

/** A reader gets the PDF at once; the owner first chooses what to hand over. */
export function DownloadButton({ report, isOwner }: OpenReport): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const pdf = useDownload(getReportPdf);
  const icon = <ArrowDownloadRegular />;
  if (!isOwner) {
    return (
      <BusyButton
        icon={icon}
        busy={pdf.isPending}
        onClick={() => pdf.mutate({ id: report.companyId })}
      >
        Download PDF
      </BusyButton>
    );
  }
  return (
    <>
      <Button icon={icon} onClick={() => setOpen(true)}>
        Download
      </Button>
      {isOpen && <DownloadDialog report={report} onClose={() => setOpen(false)} />}
    </>
  );
}

function DownloadDialog({
  report,
  onClose,
}: {
  report: TrustReport;
  onClose: () => void;
}): ReactElement {
  const [kind, setKind] = useState('pdf');
  const [showsNames, setShowsNames] = useState(report.showsAssetNames);
  const download = useCompanyMutation(kind === 'pdf' ? getReportPdf : getAuditPack, {
    onSuccess: (file) => {
      saveFile(file);
      onClose();
    },
  });
  return (
    <FormDialog
      title="Download the report"
      width={520}
      submitLabel="Download"
      busy={download.isPending}
      error={download.error}
      onClose={onClose}
      onSubmit={() => download.mutate({ names: showsNames ? 'shown' : 'hidden' })}
    >
      <RadioGroup aria-label="What" value={kind} onChange={(_, { value }) => setKind(value)}>
        {Object.entries(KINDS).map(([value, [label, detail]]) => (
          <Radio
            key={value}
            value={value}
            label={
              <Stack>
                {label}
                <Muted>{detail}</Muted>
              </Stack>
            }
          />
        ))}
      </RadioGroup>
      <Checkbox
        label="Name assets and accounts"
        checked={showsNames}
        onChange={(_, { checked }) => setShowsNames(checked === true)}
      />
    </FormDialog>
  );
}
