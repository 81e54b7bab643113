"""English words that may be ordinary text even when they equal a detected value."""

from spansieve.detect.masker_words import PropagationWords

PROPAGATION = PropagationWords(
    stand_ins="""admin agent anonymous assistant customer default demo developer error example false function guest
        human local model name none null number object passenger password postgres root secret string system test text
        token tool true unknown user""",
    titles="and bin da de del den der di dr du el ii iii jr la le miss mr mrs ms mx of prof sir sr the von",
    ordinary_names="""amber an angel april art ash august autumn baker ball banks bar bell berry best bill bird bishop
        black blue bond book booth brand bridge brook brooks brown buck bush can card case cash chance chase cherry chip
        church clay cliff close cook crane cross crystal daisy dawn day days dean do dot drew due earl early east faith
        field fields fine fisher flowers ford forest foster fox frank free french frost gates gene glass go gold golden
        good grace grant gray green grey ground guy hall hand hardy harmony he head heath high hill holly honey hood
        hope house hunt hunter in iris ivy jack jade job joy june just key king knight lake lane law lily link little
        long love low ma major man march mark marsh mason max may me miles mills min moon more new no noble north on or
        page park parks pat pearl penny pool pope porter post power powers price prince rain ray read reed rice rich
        river rivers rob rock rose ruby rush sage sales sand sharp shore short silver sky small snow so song soon south
        spring star sterling still stone storm street strong summer sun sunny swift to ton user van violet wall ward
        waters watts way weeks wells west white will winter wise wolf wood woods yes you young""",
    months="april may june august",
    before_a_month=r"\d(?:st|nd|rd|th) \b(?i:in|of|on|by|since|until|next|last|early|late)",
    abbreviations="Mr Ms Dr Mrs",
)
