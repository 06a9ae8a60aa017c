"""The deletion rules, on sentences written for these tests. A fault is sought in every version."""

from itertools import combinations

import pytest

from crosssum.news import chinese
from crosssum.news.deletions import ALL_RULES, MOST_SPANS, licensed_spans
from crosssum.text.cutting import mend
from crosssum.ui.strings import catalogue


def language_of(text):
    return "zh" if any("一" <= character <= "鿿" for character in text) else "en"


def without(text, spans):
    kept = [i for i in range(len(text)) if not any(s.start <= i < s.stop for s in spans)]
    return mend(list(text), kept, language_of(text))


def versions(text):
    spans = licensed_spans(text, language_of(text))
    choices = (some for n in range(len(spans) + 1) for some in combinations(spans, n))
    return {without(text, some) for some in choices}


@pytest.mark.parametrize("rule", ALL_RULES, ids=lambda rule: rule.example)
def test_each_rule_licenses_its_example(rule):
    start, stop = rule.example.index("["), rule.example.index("]") - 1
    text = rule.example.replace("[", "").replace("]", "")
    assert (start, stop, rule.name) in [span[:3] for span in rule.spans(text)]
    carry = (
        (lambda span: span._replace(english=(0, 1))) if rule in chinese.CONFIRMED_RULES else None
    )
    assert (start, stop, rule.name) in [
        s[:3] for s in licensed_spans(text, language_of(text), carry)
    ]


def test_the_rules_of_one_name_go_alike_and_are_explained_in_both_languages():
    for name in {rule.name for rule in ALL_RULES}:
        assert len({rule.goes for rule in ALL_RULES if rule.name == name}) == 1, name
        assert name in catalogue("en")["reason"] and name in catalogue("zh")["reason"]


# Every version of a sentence must still hold each part in braces.
FAULTS = {
    "a dependent clause is left alone": [
        "自从上游的两座水库开始放水以来，{下游的农田一直泡在水里}。",
        "司机们以夜班津贴长期遭到拖欠为由，{拒绝出车}。",
        "这支年轻的球队凭借终场前打进一记点球，{闯入了决赛}。",
        "这家航运公司因连续三年出现严重亏损，{关闭了两条航线}。",
        "连续两个月的高温天气，加上电力供应出现紧张，{迫使工厂停产}。",
        "独立调查委员会发表的一份报告认定，{桥墩早已开裂}。",
        "一名获救的船员告诉当地一家报社，{船舱早已进水}。",
        "这家连锁超市的首席执行官曾经说过，{门店会越来越少}。",
        "北京时间周五19时25分，{北部沿海地区发生了强烈地震}。",
        "Although the river fell two metres overnight, {the road stayed shut}.",
        "When the union rejected the second offer, {the company ended talks}.",
    ],
    "a subject loses its verb": [
        "试图未经许可将珍稀鹦鹉带出边境的三名外地商人，{因走私野生动物而被起诉}。",
        "沿海各镇的居民通过一场网络义卖活动，{为灾区筹集了善款}。",
        "专家发现，多年干旱和灌溉系统全面的崩溃，{已使粮价翻倍}。",
        "曾负责指挥沿海地区救灾行动的马克·罗斯少将，{拒绝接受采访}。",
        "总理在演说中表示，加入关税同盟，{将会带来投资}。",
        "The engineers who inspected the dam, working at night, {were praised}.",
    ],
    "the news is gone": [
        "本报记者向沿江各区的消防部门了解到，{大火已被扑灭}。",
        "新当选的议长安娜·雷耶斯是一位退休教师，{她曾领导全国罢工}。",
        "交通部长今天在议会大厦发表了电视讲话，{宣布铁路停运}。",
        "交通部长公开收回了他上周的说法，{即工厂已经停产}。",
        "在全长九十公里的山地赛段中，选手们从湖边出发，{老将罗斯夺得冠军}。",
        "两家航运公司的负责人联名致函港口管理局，{要求推迟涨价}。",
        "决赛已经结束，{主队赢得了冠军}。",
        "Ana Reyes is a former city transport commissioner, {who led the strike}.",
        "The national transport ministry issued a statement, {closing every port}.",
        "The final ended, {leaving the hosts with the cup}.",
        "Villagers, {who have seen many floods}, looked stunned.",
    ],
    "half of a phrase is left": [
        "The two trade envoys are expected in Lima, {possibly on Monday}.",
        "Police blamed local gangs for the deadly {Friday} attack.",
    ],
    "half of a pair is left": [
        "由于连日降雨冲毁了路基，山区铁路已经全线停运，{游客只能改乘汽车}。",
        "{虽然}救援队已经打通了进山的公路，{但}村里仍然缺水。",
        "{如果}议会本月通过了新的预算法案，学校{就}能开工。",
        "这场暴雨{不仅}冲毁了山区的三座桥梁，{而且}切断了电力。",
        "{由于}港口的起重机全部出现了故障，{因此}货轮无法卸货。",
    ],
    "a claim becomes a fact": [
        "{检察官}周一{指控说}，局长挪用了救灾款，并销毁了账本。",
        "{据当地电台报道}，工厂排放了有毒废水，鱼群大量死亡。",
        "这家工厂向河里排放了大量有毒废水，{当地居民说}。",
        "警方逮捕了一名{涉嫌}纵火的男子。",
        "仓库里存放着两吨炸药{（未经证实）}。",
        "The director took the relief money, hiding it abroad, {prosecutors said}.",
        "{According to the union}, the company hid its losses.",
        "The store held two tons of explosives {(unconfirmed)}.",
    ],
    "a quotation that opened earlier loses its speaker": [
        '我们已经修好了全镇所有的教室和宿舍，孩子们很快就能回来，" {校长说}。',
    ],
    "an aside or a list is cut across": [
        "The union said the closure of the old mill - notably, where it pays best - {is a pretext}.",
        "On a programme airing {Sunday}, the mayor defended her plan to close both river bridges.",
        "Guests earned free concert tickets by cleaning beaches, planting trees, {writing letters or giving blood}.",
    ],
    "a clause or a list loses its end": [
        "The union has refused further pay talks until all nine drivers, who were {fired are rehired}.",
        "Two new boats are expected to give the holder, Swedish yacht Orla, {a run for its money}.",
        "The navy has sent two frigates, a tanker, {a hospital ship}.",
        "Guests earned free concert tickets by cleaning beaches, {planting trees and giving blood}.",
    ],
    "a condition becomes a forecast": [
        "{如果气温继续升高}，冰川将在十年内消失。",
        "{水位超过警戒线后}，政府将疏散沿岸居民。",
        "工会已经同意下个月恢复全部生产，{前提是公司补发工资}。",
        "学生{在通过考试后}才能领取证书。",
        "{If the rain goes on}, the dam will fail.",
        "{In that case}, the school is closed.",
    ],
    "a negation is lost or widened": [
        "市长{没有}批准这项计划，议员们也{未}表态。",
        "总理{周五没有}出席会议。",
        "警方没有找到一艘{载有难民的}渔船。",
        "警方已经逮捕了这家公司的财务主管，{但律师否认}他有罪。",
        "The minister did {not attend on Friday}.",
    ],
    "a number changes": [
        "这场火灾给沿街商户造成的损失达到{3,400万}元，保险公司已经介入。",
        "市政府今年已经拨出的救灾款为{1,250,000}元。",
        "The fire destroyed homes worth {$3,400,000}, leaving many homeless.",
    ],
    "a time misleads": [
        "{1987年}，渡轮在海峡沉没。",
        "{在去年的一次演习期间}，士兵打伤了两名村民。",
        "被告周一被捕，{周四}获释。",
        "投票定于{周五}举行。",
        "{在今天}决赛的下半场比赛中，门将受了伤。",
        "{In 1987}, a ferry sank in the strait.",
        "The driver was arrested Monday and freed {Thursday}.",
        "The vote was put off until {Friday}.",
    ],
}


@pytest.mark.parametrize(
    "marked",
    [
        pytest.param(text, id=f"{kind} {n}")
        for kind in FAULTS
        for n, text in enumerate(FAULTS[kind])
    ],
)
def test_no_version_has_a_fault(marked):
    needed = [part.partition("}")[0] for part in marked.split("{")[1:]]
    for version in versions(marked.replace("{", "").replace("}", "")):
        assert all(part in version for part in needed), version


@pytest.mark.parametrize(
    ("text", "enclosed"),
    [
        (
            "此外，校长说：“学校已经修好了全部教室，孩子们周五回来。”",
            "“学校已经修好了全部教室，孩子们周五回来。”",
        ),
        (
            "此外，新桥周一通车（旧桥已经拆除了一半，其余明年拆完）。",
            "（旧桥已经拆除了一半，其余明年拆完）",
        ),
        (
            "But she said that “We fixed the roof on Friday, working all night.”",
            "“We fixed the roof on Friday, working all night.”",
        ),
    ],
)
def test_a_quotation_or_bracket_stays_whole_or_goes_whole(text, enclosed):
    assert len(versions(text)) > 1
    for version in versions(text):
        assert enclosed in version or not {enclosed[0], enclosed[-1]} & set(version)


def test_spans_that_are_safe_alone_do_not_add_up_to_a_scrap():
    text = "Army engineers, who are volunteers, have inspected dams on Friday."
    assert len(versions(text)) > 1
    assert "Army engineers have inspected dams." not in versions(text)


def test_a_gap_that_opens_a_quotation_leaves_its_mark_after_the_colon():
    assert mend(["他说：", "“我们会重建", "村庄。”"], [0, 2], "zh") == "他说：“村庄。”"


def test_the_number_of_spans_is_capped():
    assert len(licensed_spans("、".join(["甲城（北部）"] * 9) + "停电。", "zh")) == MOST_SPANS


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("市政府已经关闭了两座跨河大桥，渡轮照常运行。", "市政府已经关闭了两座跨河大桥。"),
        ("市政府已经关闭了两座跨河大桥；渡轮照常运行！", "市政府已经关闭了两座跨河大桥！"),
        ("市政府已经关闭了两座跨河大桥。渡轮照常运行。", "市政府已经关闭了两座跨河大桥。"),
        ("However, the port reopened.", "The port reopened."),
        ("The port, meanwhile, reopened.", "The port reopened."),
        ("The port shut, however, ships docked.", "The port shut, however, ships docked."),
        ("Ana Reyes, the mayor, lost a council vote.", "Ana Reyes lost a council vote."),
        ("The mayor, Ana Reyes, has shut both docks.", "Ana Reyes has shut both docks."),
        ("Two big towns — both old — lost power.", "Two big towns lost power."),
        ("Ana Reyes lost a council vote on Friday.", "Ana Reyes lost a council vote."),
        (
            "The river rose two metres overnight, flooding two towns, officials said.",
            "The river rose two metres overnight, officials said.",
        ),
    ],
)
def test_punctuation_is_mended_around_licensed_spans(text, clean):
    assert without(text, licensed_spans(text, language_of(text))) == clean
