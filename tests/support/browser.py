"""A real Firefox, with the moves that tests make in it."""

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from truedeck.system.firefox import Firefox

PHONE = (390, 800)


class Browser(Firefox):
    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def settle(self):
        self.run("await truedeck.settled()")

    def go_to(self, slide_id):
        self.run(
            "const {h, v} = Reveal.getIndices(document.getElementById(arguments[0])); Reveal.slide(h, v)", slide_id
        )
        self.settle()

    @property
    def slide(self):
        return self.run("return Reveal.getCurrentSlide().id")

    def press(self, *keys):
        for key in keys:
            ActionChains(self.driver).send_keys(key).perform()
            self.settle()

    def drag(self, selector, pixels):
        """With the mouse, from the element's middle."""
        ActionChains(self.driver, duration=0).drag_and_drop_by_offset(self.find(selector), pixels, 0).perform()
        self.settle()

    def readout(self, scope="body"):
        """The first widget's readout within a selector, as {name: text}."""
        return self.run(READOUT + "return readout(arguments[0])", scope)

    def sweep(self, slider, values, scope="body"):
        """Move a slider to each value in turn, and return the readout at each."""
        script = """
            const [slider, values, scope] = arguments, readouts = [];
            for (const value of values) {
              const input = document.querySelector(slider);
              input.value = value;
              input.dispatchEvent(new Event("input", {bubbles: true}));
              await truedeck.settled();
              readouts.push(readout(scope));
            }
            return readouts;"""
        return self.run(READOUT + script, slider, list(values), scope)

    def assert_clean(self):
        assert self.errors == []
        assert self.outside_requests == []
        assert self.run("return document.querySelectorAll('.observablehq--error, .katex-error').length") == 0


READOUT = """
    const readout = (scope) => Object.fromEntries(
      [...document.querySelector(`${scope} td-widget`).querySelectorAll(".td-readout [data-name]")]
        .map((reading) => [reading.dataset.name, reading.textContent]));"""
