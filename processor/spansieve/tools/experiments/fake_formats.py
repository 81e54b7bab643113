"""Templates for fake phone numbers and national ids, by Faker's locale.

In a template, `#` is a digit, `%` is a digit other than 0, and `?` is a capital letter.
"""

from collections.abc import Callable

from spansieve.detect.checks import check

# Faker's own numbers are often in no numbering plan, so an app's validation would reject them.
PHONES: dict[str, tuple[str, ...]] = {
    # 555-0100 to 555-0199 are set aside for fiction.
    "en_US": ("212-555-01##", "312-555-01##", "415-555-01##", "617-555-01##"),
    "ko_KR": ("010-%###-####",),
    "ja_JP": ("090-%###-####",),
    "zh_CN": ("139 #### ####",),
    "zh_TW": ("0912-###-###",),
    "de_DE": ("030 23125###", "069 90009###"),
    "de_AT": ("0664 %######",),
    "de_CH": ("079 %## ## ##",),
    "es_ES": ("+34 61# ### ###",),
    "es_MX": ("+52 55 5### ####",),
    "es_AR": ("+54 11 4###-####",),
    "es_CL": ("+56 9 8### ####",),
    "es_CO": ("+57 310 %## ####",),
    "fr_FR": ("06 12 ## ## ##",),
    "fr_BE": ("0470 ## ## ##",),
    "fr_CH": ("079 %## ## ##",),
    "pt_BR": ("(11) 98###-####",),
    "pt_PT": ("+351 91# ### ###",),
}
# Each id has a template and the function that verifies its check digits.
IDS: dict[str, tuple[str, Callable[[str], object]]] = {
    "ja_JP": ("%### #### ####", check("stdnum jp.in_")),
    "zh_CN": ("110105198#0%1#####", check("chinese_id")),
    "zh_TW": ("?1########", check("taiwanese_id")),
    "de_DE": ("%# ### ### ###", check("stdnum de.idnr")),
    "de_AT": ("%### 1#0%8#", check("stdnum at.vnr")),
    "de_CH": ("756.####.####.##", check("stdnum ch.ssn")),
    "es_ES": ("%#######?", check("stdnum es.dni")),
    "es_MX": ("?A??8#0%1#HDF???0#", check("stdnum mx.curp")),
    "es_AR": ("20-2#######-#", check("stdnum ar.cuit")),
    "es_CL": ("1#.###.###-#", check("stdnum cl.rut")),
    "fr_FR": ("2 8# 0% 75 1## %## ##", check("stdnum fr.nir")),
    "fr_BE": ("8#.0%.1#-%##.##", check("stdnum be.nn")),
    "fr_CH": ("756.####.####.##", check("stdnum ch.ssn")),
    "pt_BR": ("###.###.###-##", check("stdnum br.cpf")),
    "pt_PT": ("2########", check("stdnum pt.nif")),
}
