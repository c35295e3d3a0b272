"""The pages, in the order of the top bar. To add one, list it here."""

from components.pages.cost.page import PAGE as COST
from components.pages.data.page import PAGE as DATA
from components.pages.descent.page import PAGE as DESCENT
from components.pages.features.page import PAGE as FEATURES
from components.pages.overfitting.page import PAGE as OVERFITTING
from components.pages.validation.page import PAGE as VALIDATION

PAGES = {page.path: page for page in (DESCENT, OVERFITTING, VALIDATION, FEATURES, COST, DATA)}
