"""The one press that buys what is affordable of a plan."""

from django.http import QueryDict

from characters.live.presses import ask
from characters.panels.belongings.carrier import CarrierEditor
from characters.panels.plan.drawing import offer_of
from characters.storage.drafts import CharacterDraft
from characters.storage.kits import with_kits
from rules.names import listed
from rules.plans.buying import affordable
from rules.plans.stages import plan_of
from rules.spelling import Refused

BOUGHT = ("abilities", "traits", "occupations", "kits", "plan")  # and a kit's items and coins


class PlanBuyer(CarrierEditor):
    def act_buy_plan(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        """Its author is asked first, if that is no longer what the button said."""
        sheet = draft.sheet
        purchase = affordable(sheet, plan_of(sheet))
        if (offer := offer_of(purchase, sheet.rules)) is None:
            raise Refused("Nothing more in the plan can be bought now.")
        what = f"{listed(purchase.things)} for {sheet.rules.show_cp(purchase.price)}"
        if data.get("value") != offer.key:
            ask(data, f"Something has changed. By now that would buy {what}.", yes="Buy")
        bought, kits = with_kits(draft, purchase.character)
        self.note = "Bought from the plan"
        self.message = f"Bought {what}. {kits}".strip()
        return bought
