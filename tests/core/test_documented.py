from pydantic import create_model

from faultchain.core.settings import Settings


def test_a_subclass_with_no_source_keeps_the_descriptions_that_it_inherits():
    model = create_model("Extended", __base__=Settings, team=(str, ""))
    properties = model.model_json_schema()["properties"]
    assert properties["home"]["description"] == "The data folder."
    assert "description" not in properties["team"]
