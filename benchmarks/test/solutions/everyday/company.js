export default {
  async "company-certificate-days"() {
    const [certificate] = await tools.network.search_certificates({ query: $1 });
    return certificate.days_left;
  },
  async "company-discount"() {
    const [coupon] = await tools.billing.search_coupons({ query: $1 });
    return coupon.percent_off;
  },
  async "company-on-call"() {
    const [rotation] = await tools.monitoring.search_rotations({ query: $1 });
    return (await tools.identity.get_user({ user_id: rotation.on_call_id })).name;
  },
  async "company-outage-owner"() {
    const { monitor_id } = await tools.monitoring.get_incident({ incident_id: $1 });
    const { server_id } = await tools.monitoring.get_monitor({ monitor_id });
    const { project_id } = await tools.cloud.get_server({ server_id });
    const { owner_id } = await tools.cloud.get_project({ project_id });
    return (await tools.identity.get_user({ user_id: owner_id })).name;
  },
  async "company-won-value"() {
    const { deals } = await tools.crm.list_deals({ stage: "won" });
    return deals.reduce((sum, { value }) => sum + value, 0);
  },
  async "company-monthly-bill"() {
    const { plan_id, seats } = await tools.billing.get_subscription({ subscription_id: $1 });
    return seats * (await tools.billing.get_plan({ plan_id })).monthly_price;
  },
  async "company-most-read"() {
    const articles = [];
    let cursor = null;
    do {
      const page = await tools.helpdesk.list_articles({ cursor });
      articles.push(...page.articles);
      cursor = page.next_cursor;
    } while (cursor);
    return articles.sort((a, b) => b.views - a.views)[0].name;
  },
  async "company-escalate"() {
    return await tools.helpdesk.update_ticket({ ticket_id: $1, priority: "urgent" });
  },
  async "company-stop-machine"() {
    const [server] = await tools.cloud.search_servers({ query: $1 });
    return await tools.cloud.update_server({ server_id: server.id, state: "stopped" });
  },
  async "company-file-bug"() {
    const [repository] = await tools.code.search_repositories({ query: $2 });
    const [user] = await tools.identity.search_users({ query: $3 });
    return await tools.code.create_issue({
      name: $1,
      repository_id: repository.id,
      assignee_id: user.id,
      state: "open",
    });
  },
  async "company-revoke-keys"() {
    const [user] = await tools.identity.search_users({ query: $1 });
    const { api_keys } = await tools.identity.list_api_keys({ owner_id: user.id, state: "live" });
    return await Promise.all(
      api_keys.map(({ id }) => tools.identity.update_api_key({ api_key_id: id, state: "revoked" })),
    );
  },
  async "company-public-buckets"() {
    const { buckets } = await tools.cloud.list_buckets({ access: "public" });
    return buckets.map((bucket) => bucket.name);
  },
  async "company-book-flight"() {
    return "Booking flights is not possible with these tools.";
  },
};
