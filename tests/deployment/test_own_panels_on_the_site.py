import pytest

from tests.browser.own_panels import SITTINGS
from tests.deployment.static_host import SitePage, static_host
from wordle_lab.labs import open_lab
from wordle_lab.site.build import build_site


@pytest.fixture(scope="module")
def site_with_widgets(tmp_path_factory):
    labs = [*map(open_lab, SITTINGS)]
    return build_site(tmp_path_factory.mktemp("widgets"), labs, "practice", numpy=False)


@pytest.mark.parametrize("lab_id", SITTINGS)
def test_solving_playing_and_coming_back(site_with_widgets, page, lab_id):
    play, carry_on = SITTINGS[lab_id]
    asked = []
    page.context.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
    with static_host(site_with_widgets) as host:
        lab = SitePage(page, lab_id).open(f"{host}lab/index.html?path={lab_id}.ipynb")
        play(lab)
        lab.wait_until_saved()
        page.reload()
        lab.wait_for_kernel()
        lab.resume()
        carry_on(lab)
    assert [each for each in asked if not each.startswith(host)] == []


def test_other_sites_have_no_widgets(site):
    assert not list(site.glob("pyodide/*widget*")) + list(site.glob("extensions/*widget*"))
