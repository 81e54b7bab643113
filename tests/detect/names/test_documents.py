import pytest


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("uploads/invoice_Marisol_Vega.pdf", ["Marisol_Vega"]),
        ("saved passport-scan-priya-raman.jpg", ["priya-raman"]),
        ("Annual_Report_Final.pdf, mail-mark-read.png, Los_Angeles_Map.jpg", []),
    ],
)
def test_a_full_name_in_a_documents_name_is_found(with_names, text, names):
    assert [value for value, _ in with_names.values(text)] == names
