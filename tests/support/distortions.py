"""What screens, drivers and streaming do to a picture. Each takes a strength from 0 to 1."""

import cv2
import numpy as np


def _levels(image):
    return np.rint(image).clip(0, 255).astype(np.uint8)


def _curved(image, curve):
    return cv2.LUT(image, _levels(255 * curve(np.linspace(0, 1, 256))))


def _shaded(image, light):
    return _levels(image * np.float32(light)[..., None])


def _resized(image, across, down):
    return cv2.resize(image, None, fx=across, fy=down, interpolation=cv2.INTER_CUBIC)


def hdr_clipping(image, strength):
    return _curved(image, lambda level: level * (1 + strength))


def dark_gamma(image, strength):
    return _curved(image, lambda level: level ** (1 + 1.5 * strength))


def light_gamma(image, strength):
    return _curved(image, lambda level: level ** (1 / (1 + 1.5 * strength)))


def dimming(image, strength):
    return _curved(image, lambda level: level * (1 - 0.7 * strength))


def haze(image, strength):
    return _curved(image, lambda level: level + 0.6 * strength * (0.9 - level))


def desaturation(image, strength):
    grey = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return cv2.addWeighted(image, 1 - strength, grey, strength, 0)


def night_light(image, strength):
    return cv2.transform(image, np.diag(1 - strength * np.array([0.9, 0.45, 0])))


def sharpening(image, strength):
    soft = cv2.GaussianBlur(image, (0, 0), 1.5)
    return cv2.addWeighted(image, 1 + 2.5 * strength, soft, -2.5 * strength, 0)


def blur(image, strength):
    return cv2.GaussianBlur(image, (0, 0), 0.1 + strength)


def widening(image, strength):
    return _resized(image, 1 + strength / 2, 1)


def heightening(image, strength):
    return _resized(image, 1, 1 + strength / 2)


def vignette(image, strength):
    down, across = (np.linspace(-1, 1, side) ** 2 for side in image.shape[:2])
    return _shaded(image, 1 - 0.4 * strength * (down[:, None] + across))


def scanlines(image, strength):
    return _shaded(image, 1 - 0.25 * strength * (np.arange(len(image))[:, None] % 4 < 2))


def rolling_bar(image, strength):
    """Its place changes with the strength too, so that its edges fall anywhere."""
    down = np.linspace(0, 1, len(image))[:, None]
    return _shaded(image, 1 - 0.35 * strength * (abs(down - 0.2 - 17.5 * strength % 0.65) < 0.06))


def blotches(image, strength):
    coarse = _levels(50 * strength * np.random.default_rng(0).random((7, 12, 3)))
    return cv2.subtract(image, cv2.resize(coarse, image.shape[1::-1]))


def grain(image, strength):
    noise = np.random.default_rng(0).standard_normal((*image.shape[:2], 1), np.float32)
    return _levels(image + 14 * strength * noise)


DISTORTIONS = [
    *(hdr_clipping, dark_gamma, light_gamma, dimming, haze, desaturation, night_light),
    *(sharpening, blur, widening, heightening),
    *(vignette, scanlines, rolling_bar, blotches, grain),
]


def mixture(image, chance, count=3, strongest=0.6):
    for distort in chance.sample(DISTORTIONS, count):
        image = distort(image, chance.uniform(0.1, strongest))
    return image
